"""One folder for each rule system. The core imports none of them."""
