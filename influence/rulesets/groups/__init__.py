"""Cults, coteries, packs and krewes, for the Chronicles of Darkness."""
