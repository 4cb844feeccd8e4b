"""Reading what people type and laying out what they see. Pure: no framework."""
