"""Keeps saves in every usual way, and each run changes them."""

import glob
import os
import pickle
import shelve
import shutil
import sqlite3
from pathlib import Path

import kit
import pygame


class Hero:
    level = 0


screen = kit.start()
best = int(Path("top.txt").read_text()) if os.path.exists("top.txt") else 0
slots = sorted(glob.glob("slots/*")), [files for _, _, files in os.walk("slots")]
try:
    with open("hero.pickle", "rb") as file:
        hero = pickle.load(file)
except FileNotFoundError:
    hero = Hero()
database = sqlite3.connect("runs.sqlite")
database.execute("create table if not exists runs (best)")
database.execute("insert into runs values (?)", [best])
database.commit()
with shelve.open("shelf") as shelf:
    shelf["runs"] = runs = shelf.get("runs", 0) + 1
kit.show(best, slots, hero.level, database.execute("select * from runs").fetchall(), runs)

if os.path.isdir("world"):  # A whole folder is read, moved, and read again.
    land = Path("world/land").read_text()
    shutil.rmtree("backup", ignore_errors=True)
    os.rename("world", "backup")
    kit.show(land, Path("backup/land").read_text())
os.mkdir("world")
Path("world/land").write_text(str(best) * 2000)

hero.level += 1
with open("hero.pickle", "wb") as file:
    pickle.dump(hero, file)
Path("top.new").write_text(str(best + 1))
os.replace("top.new", "top.txt")
os.makedirs("slots", exist_ok=True)
shutil.copy("top.txt", f"slots/{best}")
if best > 1:
    Path(f"slots/{best - 2}").unlink()
with open("diary.txt", "a") as diary:
    diary.write("played\n")
pygame.image.save(screen, "shot.png")
shot = pygame.image.load("shot.png").get_at((0, 0))
kit.show(Path("top.txt").read_text(), os.path.getsize("diary.txt"), os.listdir("slots"), shot)
