"""How many messages the GameBots codec reads and writes in a CPU second.

    python benchmarks/gamebots_codec.py BATCH.txt

The file holds a server's lines, each ended by CR LF.
"""

import statistics
import sys
import time
from pathlib import Path

from fireteam.worlds.gamebots.protocol.codec import Splitter, encode, read_message

REPEATS = 1000
ROUNDS = 7


def rate(work, count):
    rates = []
    for _ in range(ROUNDS):
        start = time.process_time()
        for _ in range(REPEATS):
            work()
        rates.append(count * REPEATS / (time.process_time() - start))
    return f"{statistics.median(rates):,.0f} messages per CPU second ({min(rates):,.0f} to {max(rates):,.0f})"


def main(path):
    data, splitter = Path(path).read_bytes(), Splitter()

    def read():
        return [read_message(line) for line in splitter.feed(data)]

    batch = read()
    if encode(batch).count(b"{") != data.count(b"{") - data.count(b"{Holder None}"):
        sys.exit("the codec left some attributes unconverted")
    print(f"{len(batch)} messages with {data.count(b'{')} attributes; median of {ROUNDS} rounds")
    print("reading, from bytes:", rate(read, len(batch)))
    print("writing, to bytes:  ", rate(lambda: encode(batch), len(batch)))


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
