package preview

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/spec"
)

// MaxEntries is the most states that fit a sheet, which is then about 30 megapixels.
const MaxEntries = 400

// The layout, in pixels. A cell holds a tile, two half-size insets to its
// right, and lines of text below.
const (
	tileSide   = 160
	insetGap   = 2
	cellWidth  = tileSide + insetGap + tileSide/2
	gutter     = 20
	labelGap   = 5
	lineHeight = 14
	cellLines  = 4
	cellHeight = tileSide + labelGap + cellLines*lineHeight
	minColumns = 4
)

var (
	face        = basicfont.Face7x13
	cellLetters = (cellWidth + gutter/2) / face.Advance // in a line

	paper = color.RGBA{250, 250, 248, opaque}
	ink   = color.RGBA{16, 16, 20, opaque}
	faint = color.RGBA{84, 88, 98, opaque}
)

// Sheet returns a labelled grid of the two pictures and the result of each entry.
func (sc Scene) Sheet(entries []Entry) *image.RGBA {
	sc = sc.withBuiltins(tileSide)
	cells := len(entries) + 2
	columns := max(minColumns, int(math.Sqrt(float64(cells)))-2)
	rows := (cells + columns - 1) / columns
	legend := sc.legend(entries)
	top := gutter + len(legend)*lineHeight + gutter

	sheet := image.NewRGBA(image.Rect(0, 0, gutter+columns*(cellWidth+gutter), top+rows*(cellHeight+gutter)))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	for i, line := range legend {
		write(sheet, image.Pt(gutter, gutter+i*lineHeight), ink, line)
	}
	corner := func(i int) image.Point {
		return image.Pt(gutter+i%columns*(cellWidth+gutter), top+i/columns*(cellHeight+gutter))
	}

	full := sc.Dst.Bounds().Size()
	longer := max(full.X, full.Y)
	size := image.Pt(max(1, scale(full.X, tileSide, longer)), max(1, scale(full.Y, tileSide, longer)))
	alone := func(img image.Image) *image.RGBA {
		return sc.sample(size, func(p image.Point) [4]byte {
			pixel, _ := straightAt(img, p)
			return premultiply(pixel)
		})
	}
	drawCell(sheet, corner(0), alone(sc.Src), "The source", nil)
	drawCell(sheet, corner(1), alone(sc.Dst), "The target", nil)
	for i, e := range entries {
		drawCell(sheet, corner(i+2), sc.blend(e, size), e.Label, e.caption(sc.Alpha.For(e)))
	}
	return sheet
}

func (sc Scene) legend(entries []Entry) []string {
	lines := []string{
		"Large: the result over a checkerboard, read as premultiplied. Small: its colour alone, as a window would show it, and its alpha.",
	}
	var factor, src1, states, modes bool
	for _, e := range entries {
		factor, src1 = factor || e.State.UsesFactor(), src1 || e.State.UsesSrc1()
		states, modes = states || e.Mode == nil && e.Int == nil, modes || e.Mode != nil
	}
	if states {
		lines = append(lines, "The target is premultiplied. Under each name: the colour equation, the alpha equation, and the form of the source.")
	}
	if modes {
		lines = append(lines, "Under a mode: f, its colour where the source s and the target d overlap, or rgb, the whole result. Pixels are premultiplied unless noted.")
	}
	var extras string
	if k := sc.Factor; factor {
		extras = fmt.Sprintf("The blend factor is %v,%v,%v,%v. ", k[0], k[1], k[2], k[3])
	}
	if src1 && sc.Src1 == nil {
		extras += "The second source is the source's alpha in every channel."
	}
	if extras != "" {
		lines = append(lines, extras)
	}
	return lines
}

// drawCell draws result, which it overwrites, and its text.
func drawCell(sheet *image.RGBA, at image.Point, result *image.RGBA, label string, caption []string) {
	place := func(img image.Image, p image.Point) {
		draw.Draw(sheet, img.Bounds().Add(p), img, image.Point{}, draw.Src)
	}
	colors, alphas := inset(result, [3]int{0, 1, 2}), inset(result, [3]int{spec.Alpha, spec.Alpha, spec.Alpha})
	insetAt := at.Add(image.Pt(result.Rect.Dx()+insetGap, 0))
	place(colors, insetAt)
	place(alphas, insetAt.Add(image.Pt(0, colors.Rect.Dy())))
	divider := image.Rect(0, colors.Rect.Dy()-insetGap/2, colors.Rect.Dx(), colors.Rect.Dy()+insetGap/2)
	draw.Draw(sheet, divider.Add(insetAt), image.NewUniform(paper), image.Point{}, draw.Src)
	overCheckerboard(result)
	place(result, at)

	at.Y += result.Rect.Dy() + labelGap
	write(sheet, at, ink, fit(label))
	write(sheet, at.Add(image.Pt(0, -1)), ink, fit(label)) // a second strike makes it bold
	for i, line := range caption {
		write(sheet, at.Add(image.Pt(0, (i+1)*lineHeight)), faint, fit(line))
	}
}

// inset returns an opaque image of half the size, with its red, green and blue
// taken from the given channels of img.
func inset(img *image.RGBA, channels [3]int) *image.RGBA {
	size := img.Rect.Size()
	out := image.NewRGBA(image.Rectangle{Max: size.Add(image.Pt(1, 1)).Div(2)})
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			var sum [3]int
			for i := range 4 {
				pixel := img.Pix[img.PixOffset(min(2*x+i%2, size.X-1), min(2*y+i/2, size.Y-1)):]
				for c, from := range channels {
					sum[c] += int(pixel[from])
				}
			}
			out.SetRGBA(x, y, color.RGBA{byte(sum[0] / 4), byte(sum[1] / 4), byte(sum[2] / 4), opaque})
		}
	}
	return out
}

// fit shortens text that is wider than a cell. It drops the middle, because
// the names that a wildcard makes differ at the end.
func fit(text string) string {
	runes := []rune(text)
	if len(runes) <= cellLetters {
		return text
	}
	head := cellLetters / 3
	return string(runes[:head]) + ".." + string(runes[len(runes)-(cellLetters-head-2):])
}

// write draws a line of text with its top left at p.
func write(sheet *image.RGBA, p image.Point, c color.RGBA, text string) {
	d := font.Drawer{Dst: sheet, Src: image.NewUniform(c), Face: face, Dot: fixed.P(p.X, p.Y+face.Ascent)}
	d.DrawString(text)
}
