"""What the readers of Moodle, FPS, Hydro and QingdaoU exports share."""
