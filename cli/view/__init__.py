"""What a person sees of a game, in play, in lessons and in replays."""
