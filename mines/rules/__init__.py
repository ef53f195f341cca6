"""The rules of the game, a file each. Every file here is found by `board/rule.py`."""
