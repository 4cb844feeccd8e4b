"""The portal's pages that only V20 has."""
