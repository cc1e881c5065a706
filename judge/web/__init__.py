"""The site's pages: views, forms and middleware, with a package for each feature."""
