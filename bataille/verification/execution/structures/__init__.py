"""Les piles et les files d'un programme, connues par ce qu'elles font et non par leur rangement."""
