"""What becomes of random boards in random dress: the shares that are read, refused and misread."""

import logging

from tests.formats.dress import shares

BOARDS = 100_000


def main():
    logging.disable(logging.WARNING)
    for with_size, count in (False, BOARDS), (True, BOARDS // 5):
        # The tests and the reader's development used the seeds below this range.
        found = shares(range(10 * BOARDS, 10 * BOARDS + count), with_size)
        print(f"{count:,} boards, {'with' if with_size else 'without'} --size")
        for outcome in "read", "refused", "twin", "misread":
            print(f"  {outcome:8}{found[outcome]:7,} {found[outcome] / count:7.2%}")


if __name__ == "__main__":
    main()
