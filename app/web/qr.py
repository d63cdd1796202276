"""An address as a QR code."""


def qr_svg(address: str) -> str:
    import segno  # only the workers that show one load it

    return segno.make_qr(address, error="m").svg_inline(omitsize=True, svgclass="qr", light="#fff")
