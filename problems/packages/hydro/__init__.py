"""Problems as Hydro exports them."""
