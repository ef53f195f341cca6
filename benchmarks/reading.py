"""What becomes of random boards in random dress: the shares that are read, refused and misread."""

import logging

from tests.formats.dress import shares

BOARDS = 100_000
FIRST_SEED = 4_000_000  # the tests use lower ones


def main():
    logging.disable(logging.WARNING)
    for with_size, count in (False, BOARDS), (True, BOARDS // 5):
        found = shares(range(FIRST_SEED, FIRST_SEED + count), with_size)
        print(f"{count:,} boards, {'with' if with_size else 'without'} --size")
        for outcome in "read", "refused", "twin", "misread":
            print(f"  {outcome:8}{found[outcome]:7,} {found[outcome] / count:7.2%}")


if __name__ == "__main__":
    main()
