"""The process in which one heavy job runs: it reads the call from the bot, and writes back the result."""

import pickle
import sys

from bot.rules.refusal import Refusal

if __name__ == "__main__":
    job, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        result = job(*args, **kwargs)
    except Refusal as refusal:
        result = refusal
    pickle.dump(result, sys.stdout.buffer)
