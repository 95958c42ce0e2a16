"""Les parties à deux, en Python seul : le cœur sans ses événements, et testé contre lui."""
