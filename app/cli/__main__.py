"""Where the `judgecall` command starts."""

from app.cli.tuning import without_collecting


def run() -> None:
    with without_collecting():
        from app.cli.main import main
    main()


if __name__ == "__main__":
    run()
