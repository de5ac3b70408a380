match3_sound = []
