"""Other people's files and computers: rosters, other tutors' exports, hand-ins and the school server."""
