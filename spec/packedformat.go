package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// packedName is a format's name that does not follow DXGI's order: most other
// libraries list the channels of a word from its highest bit.
type packedName struct {
	channels []string // as the name lists them, each a letter and a width
	kind     string   // as in Vulkan
	certain  bool     // the name is known to list from the highest bit
}

// highFirstPrefixes begin the names of libraries that list from the highest bit.
var highFirstPrefixes = [...]string{"PIXMAN", "D3DFMT", "DRMFORMAT"}

const digits = "0123456789"

// parsePacked reads a folded name such as RGB565, PIXMANA8R8G8B8 or A8B8G8R8SRGBPACK32.
func parsePacked(key string) (p packedName, ok bool) {
	if name, found := strings.CutPrefix(key, "CAIROFORMAT"); found {
		key = "PIXMAN" + map[string]string{"ARGB32": "A8R8G8B8", "RGB24": "X8R8G8B8", "RGB16565": "R5G6B5", "RGB30": "X2R10G10B10", "A8": "A8"}[name]
	}
	for _, prefix := range highFirstPrefixes {
		if rest, found := strings.CutPrefix(key, prefix); found {
			key, p.certain = rest, true
		}
	}
	if letters := strings.TrimRight(key, digits); len(letters) > 2 && strings.Trim(letters, "RGBAX") == "" {
		p.channels, p.kind = pairWidths(letters, key[len(letters):]), "UNORM"
		p.certain = p.certain || len(key) == 2*len(letters) && !strings.Contains(key, "8") // all agree on 16-bit words
		return p, p.channels != nil
	}
	p.channels, key = cutChannels(key)
	kind, _, packed := strings.Cut(key, "PACK")
	p.kind, p.certain = cmp.Or(kind, "UNORM"), p.certain || packed
	return p, p.channels != nil && (p.certain || key == "" && len(p.channels) > 2)
}

// cutChannels takes the letters and widths from the start of a name such as R8G8UNORM.
func cutChannels(name string) (channels []string, rest string) {
	for len(name) > 1 && strings.ContainsAny(name[:1], "RGBAXE") && strings.ContainsAny(name[1:2], digits) {
		rest = strings.TrimLeft(name[1:], digits)
		channels, name = append(channels, strings.TrimSuffix(name, rest)), rest
	}
	return channels, name
}

// pairWidths gives each letter its width, as in ABGR and 2101010, or returns nil.
func pairWidths(letters, widths string) (channels []string) {
	for i := range len(letters) {
		n := 1
		if len(widths) > len(letters)-i && widths[0] == '1' && strings.ContainsAny(widths[1:2], "016") { // 10, 11 or 16
			n = 2
		}
		if len(widths) < n {
			return nil
		}
		channels, widths = append(channels, letters[i:i+1]+widths[:n]), widths[n:]
	}
	if widths != "" {
		return nil
	}
	return channels
}

// format returns the format that p names, or says what to write in its place.
func (p packedName) format(text string) (Format, error) {
	find := func(lowestFirst []string) (f Format) {
		layout := strings.Join(lowestFirst, "")
		if f, _, _ = formatNames.lookup(layout + p.kind); !f.Valid() && p.kind == "SRGB" {
			f, _, _ = formatNames.lookup(layout + "UNORM_SRGB")
		}
		return f
	}
	short := func(f Format) string { return strings.ToLower(f.Info().Short) }
	reversed := slices.Clone(p.channels)
	slices.Reverse(reversed)
	fromHighest, fromLowest := find(reversed), find(p.channels)

	var advice []string
	switch info := fromHighest.Info(); {
	case fromHighest.Valid() && p.certain && info.Size == info.Element.Size():
		return fromHighest, nil
	case fromHighest.Valid() && p.certain: // the format has several elements, and the name is of one word
		return 0, fmt.Errorf("format %q is a word whose bytes depend on the CPU: for a little-endian one write %s", text, short(fromHighest))
	case fromHighest.Valid():
		advice = append(advice, short(fromHighest)+" if it lists a little-endian word from the highest bit")
	}
	if fromLowest.Valid() && !p.certain {
		advice = append(advice, short(fromLowest)+" if it lists the channels from the lowest bit")
	}
	if advice != nil {
		return 0, fmt.Errorf("format %q: libraries disagree on the order in such a name: write %s", text, strings.Join(advice, ", or "))
	}
	if !p.certain {
		return 0, fmt.Errorf("format %q: no format here has those channels, in either order%s", text, layoutAdvice(strings.Join(p.channels, "")))
	}
	channels := strings.ToLower(strings.Join(reversed, ""))
	if p.kind != "UNORM" {
		channels += ", as " + p.kind
	}
	return 0, fmt.Errorf("format %q: no format here has its channels, which from the lowest bit are %s%s", text, channels, layoutAdvice(channels))
}
