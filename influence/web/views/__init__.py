"""One module for each part of the portal. `install.py` lists them."""
