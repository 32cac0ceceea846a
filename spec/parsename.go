package spec

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/blendgen/blendgen/internal/suggest"
)

// fold removes what does not matter in a name: letter case, spaces, and the
// marks between its words.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, name)
}

// number reads a decimal or hexadecimal Direct3D value.
func number(text string) (uint32, bool) {
	digits, hex := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
	base := 10
	if hex {
		base = 16
	}
	n, err := strconv.ParseUint(digits, base, 32)
	return uint32(n), err == nil
}

// vocabulary holds the names of an enum's values. It is indexed on first use, so
// that a program which parses no names links none of this.
type vocabulary[T enum] struct {
	noun      string
	goType    string           // what the names of Go's constants begin with
	limit     int              // above every value
	spellings func(T) []string // a value's names, the usual one first

	indexed        sync.Once
	values         []T
	meanings       map[string]meaning[T] // by name, as written and folded
	names, choices []string              // all of them, and the usual one of each value
}

// meaning is a value, and the index of a name among that value's spellings.
type meaning[T enum] struct {
	value T
	which int
}

func (v *vocabulary[T]) index() {
	v.values, v.meanings = valid[T](v.limit), map[string]meaning[T]{}
	for _, value := range v.values {
		names := v.spellings(value)
		v.names, v.choices = append(v.names, names...), append(v.choices, names[0])
		for which, name := range names {
			if _, taken := v.meanings[fold(name)]; !taken {
				v.meanings[fold(name)] = meaning[T]{value, which}
			}
			v.meanings[name] = v.meanings[fold(name)]
		}
	}
	delete(v.meanings, "") // which stands where an API lacks the value
}

// lookup finds the value that text names or numbers. which is the index of the
// first spelling that matches, and 0 for a number.
func (v *vocabulary[T]) lookup(text string) (value T, which int, err error) {
	v.indexed.Do(v.index)
	if m, ok := v.meanings[text]; ok { // the usual case, without allocating
		return m.value, m.which, nil
	}
	key, example := unqualified(fold(text), v.goType), v.values[1]
	if m, ok := v.meanings[key]; ok {
		return m.value, m.which, nil
	}
	switch n, isNumber := number(text); {
	case isNumber && T(n).Valid():
		return T(n), 0, nil
	case isNumber:
		return 0, 0, fmt.Errorf("%d is no Direct3D %s: numbers mean D3D12 values, such as %d for %v", n, v.noun, uint32(example), example)
	case key == "":
		return 0, 0, fmt.Errorf("a %s is missing: write one such as %v", v.noun, example)
	}
	return 0, 0, &unknownName{v.noun, strings.TrimSpace(text), v.names, v.choices}
}

// unknownName is the error for text that names nothing.
type unknownName struct {
	noun, text string
	near       []string // the names that text may be a typo for
	choices    []string
}

func (u *unknownName) Error() string {
	return fmt.Sprintf("unknown %s %q: %s", u.noun, u.text, suggest.Advice(u.text, u.near, u.choices))
}

// direct3DSpellings is the length of what direct3D returns.
const direct3DSpellings = 4

func direct3D(prefix, name string) []string {
	return []string{name, "D3D12_" + prefix + name, "D3D11_" + prefix + name, "D3D10_" + prefix + name}
}

// ParseBlend reads a factor: its Direct3D name with or without the prefix, its
// Direct3D value, or its name in Direct3D 9, OpenGL, Vulkan, WebGPU or Unity, in
// any letter case. It also reads the constants of Ebitengine and of Go's WebGPU
// bindings, such as ebiten.BlendFactorSourceAlpha, with or without the package.
func ParseBlend(text string) (Blend, error) {
	b, _, err := lookupBlend(text)
	return b, err
}

func lookupBlend(text string) (b Blend, which int, err error) {
	if b, which, err = blendNames.lookup(text); err != nil {
		err = cmp.Or(notOneFactor(text), err)
	}
	return b, which, err
}

// ParseAlphaBlend is [ParseBlend] for an alpha slot. The other APIs allow a
// colour factor there, so under their names it becomes its alpha twin. Direct3D
// 10 and later do not, so under their names and values it is an error.
func ParseAlphaBlend(text string) (Blend, error) {
	b, which, err := lookupBlend(text)
	if err == nil && which < direct3DSpellings && b.AlphaTwin() != b {
		return 0, fmt.Errorf("an alpha slot takes no _COLOR factor such as %v: use %v", b, b.AlphaTwin())
	}
	return b.AlphaTwin(), err
}

var blendNames = vocabulary[Blend]{noun: "factor", goType: goFactor, limit: len(blendTable), spellings: func(b Blend) []string {
	info := b.Info()
	unity := strings.TrimPrefix(info.OpenGL, "GL_")
	direct3D9 := strings.Replace(info.Name, "SRC1_COLOR", "SRCCOLOR2", 1)
	names := append(direct3D("BLEND_", info.Name), info.OpenGL, info.Vulkan, info.WebGPU, unity, "D3DBLEND_"+direct3D9, direct3D9)
	return append(names, b.goSpellings()...)
}}

// ParseBlendOp reads an op, in the forms that [ParseBlend] accepts.
func ParseBlendOp(text string) (BlendOp, error) {
	op, _, err := blendOpNames.lookup(text)
	return op, err
}

var blendOpNames = vocabulary[BlendOp]{noun: "blend op", goType: goOp, limit: len(blendOpTable), spellings: func(op BlendOp) []string {
	info := op.Info()
	unity := strings.TrimSuffix(info.Name, "TRACT")
	names := append(direct3D("BLEND_OP_", info.Name), "OP_"+info.Name, info.OpenGL, info.Vulkan, info.WebGPU, unity, "D3DBLENDOP_"+info.Name)
	if op == BlendOpAdd { // WebGPU's default
		names = append(names, goOp+"Undefined")
	}
	return append(names, webGPUInGo(goOp, info.WebGPU)...)
}}

// vulkanLogicOps holds the logic ops that Vulkan spells in its own way.
var vulkanLogicOps = [len(logicOpTable)]string{LogicOpNoop: "NO_OP", LogicOpEquiv: "EQUIVALENT"}

// ParseLogicOp reads a logic op: its Direct3D name with or without the prefix,
// its Direct3D value, or its OpenGL or Vulkan name.
func ParseLogicOp(text string) (LogicOp, error) {
	op, _, err := logicOpNames.lookup(text)
	return op, err
}

var logicOpNames = vocabulary[LogicOp]{noun: "logic op", goType: "VK_LOGIC_OP", limit: len(logicOpTable), spellings: func(op LogicOp) []string {
	vulkan := cmp.Or(vulkanLogicOps[op], op.String())
	return append(direct3D("LOGIC_OP_", op.String()), "GL_"+op.String(), "VK_LOGIC_OP_"+vulkan, vulkan)
}}

// parseMask reads letters of "rgba", "none", or a Direct3D value.
func parseMask(text string) (ColorWriteEnable, error) {
	if n, ok := number(text); ok && n <= uint32(ColorWriteEnableAll) {
		return ColorWriteEnable(n), nil
	}
	letters := strings.ToLower(fold(text))
	if letters == "none" {
		return 0, nil
	}
	var mask ColorWriteEnable
	for c, letter := range channelLetters {
		if strings.ContainsRune(letters, letter) {
			mask |= 1 << c
		}
	}
	if mask == 0 || len(mask.String()) != len(letters) {
		return 0, fmt.Errorf("bad write mask %q: write letters of rgba, each once, or none", strings.TrimSpace(text))
	}
	return mask, nil
}
