plis, parties = 0, 0
print("Moyenne :", plis / parties)
