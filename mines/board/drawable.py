"""Pictures in notebooks."""


class Drawable:
    """Jupyter draws these as SVG, if they are small enough to take in at a glance."""

    def _repr_svg_(self) -> str | None:
        from mines.render.svg import notebook_svg

        return notebook_svg(self)
