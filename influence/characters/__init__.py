"""Who is acting, in what role, and how to reach them."""
