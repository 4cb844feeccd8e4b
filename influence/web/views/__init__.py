"""One module for each part of the portal. Importing it adds its pages to `pages.PAGES`."""
