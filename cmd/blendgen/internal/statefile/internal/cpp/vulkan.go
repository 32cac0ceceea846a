package cpp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// The members of Vulkan's create-infos that say what becomes of an attachment.
const (
	logicOpEnable   = "logicOpEnable"
	logicOp         = "logicOp"
	attachmentCount = "attachmentCount"
	attachments     = "pAttachments"
	colorBlendState = "pColorBlendState"
	alphaToCoverage = "alphaToCoverageEnable"
	alphaToOne      = "alphaToOneEnable"
)

// listedSettings holds their places in the lists that start with each sType.
var listedSettings = map[string][]string{
	"VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO": {3: logicOpEnable, logicOp, attachmentCount},
	"VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO": {7: alphaToCoverage, alphaToOne},
}

func isSetting(word string) bool {
	return oneOf(word, logicOpEnable, logicOp, attachmentCount, attachments, colorBlendState, alphaToCoverage, alphaToOne)
}

// setting is the value of such a member, or a dynamic state.
type setting struct {
	cell
	name, owner string  // of the member, and of its variable
	word        string  // the last name in its value, or "" for a constant
	attachment  *object // of pAttachments
	function    *function
}

// pipelines is what a function has said of Vulkan pipelines so far.
type pipelines struct {
	settings                                []setting
	owner                                   string // of those in the statement being read
	makesPipeline, hasAttachments, hasBound bool
}

// noteSettings finds the settings of a statement, which replace those that it assigns to.
func (r *reader) noteSettings(s span) {
	fn, end := r.function, min(s.Find("="), s.Find("{"), s.Find("("))
	head, name := s.Slice(0, end), ""
	if isSetting(s.At(end - 1)) {
		head, name = s.Slice(0, end-2), s.At(end-1)
	}
	replaces := s.At(end) != "(" && (s.At(end-1) != "]" || s.At(end-2) == "[")
	fn.owner = lastName(head)
	fn.settings = slices.DeleteFunc(fn.settings, func(old setting) bool {
		return replaces && old.owner == fn.owner && (name == "" || old.name == name) && old.branch == r.branch() && (old.region == r.region || r.region.isBody())
	})
	r.findSettings(s)
}

func (r *reader) findSettings(s span) {
	listed, n := listedSettings[s.At(0)], 0
	for item := range s.Split(",") {
		if n++; n <= len(listed) && listed[n-1] != "" {
			r.addSetting(listed[n-1], item, nil)
		}
		for i := 0; i < item.Len(); i = item.Next(i) {
			switch word := item.At(i); {
			case item.Next(i) > i+1 && item.Inner(i).Find(";") == item.Inner(i).Len(): // and so no body
				r.findSettings(item.Inner(i))
			case isSetting(word) && word != attachments && oneOf(item.At(i-1), ".", "->") && oneOf(item.At(i+1), "=", "{"):
				r.addSetting(word, item.From(i+1), nil)
			case strings.HasPrefix(word, "VK_DYNAMIC_") && dynamicStates[word] != nil:
				r.addSetting(word, item.Slice(i, i+1), nil)
			}
		}
	}
}

func (r *reader) addSetting(name string, value span, attachment *object) {
	for value.Find("=") < value.Len() {
		_, value = value.Cut("=")
	}
	s := setting{r.newCell(1, value.Line(0)), name, r.function.owner, lastName(value), attachment, r.function}
	if n, err := ctoken.Evaluate(value, r.operand); err == nil || spell(value) == "{}" {
		s.value, s.word = uint32(n.N), ""
	}
	r.limit(len(r.function.settings)+len(r.overrides), 2000, "settings of Vulkan pipelines")
	if r.function.settings = append(r.function.settings, s); s.value != 0 && !oneOf(name, logicOp, attachmentCount, attachments, colorBlendState) {
		r.overrides = append(r.overrides, s)
	}
}

// find returns the settings with a name and, unless that is "", an owner.
func (p *pipelines) find(name, owner string) []setting {
	return slices.DeleteFunc(slices.Clone(p.settings), func(s setting) bool { return s.name != name || owner != "" && s.owner != owner })
}

// sole returns the setting of a member that certainly has one value.
func (r *reader) sole(fn *function, name, owner string) (setting, bool) {
	if list := fn.find(name, owner); len(list) == 1 && (r.doubt(list[0].cell) == nil || list[0].region.isBody()) {
		return list[0], true
	}
	return setting{}, false
}

// takes reports whether the next pipeline may take the colour blend state with this name.
func (p *pipelines) takes(owner string) bool {
	taken := p.find(colorBlendState, "")
	return len(taken) == 0 || slices.ContainsFunc(taken, func(s setting) bool { return s.word == owner || len(p.find(attachments, s.word)) == 0 })
}

// isCreateInfo reports whether a function or a type fills a create-info, which keeps a pointer to the attachment.
func isCreateInfo(name string) bool {
	return mayCreate(name) && strings.HasSuffix(strings.ToLower(name), "info")
}

var pipelineHelper = regexp.MustCompile(`(?i)(state|info)$|pipeline_?(layout|cache)|destroy|bind|barrier`)

func makesPipeline(function string) bool {
	return strings.Contains(strings.ToLower(function), "pipeline") && !pipelineHelper.MatchString(function)
}

// vulkanCall makes states of the attachments that a call makes a pipeline of.
func (r *reader) vulkanCall(function string) {
	fn := r.function
	makes := len(fn.settings) > 0 && makesPipeline(function)
	fn.makesPipeline = fn.makesPipeline || makes
	var taken []pipeline
	for _, s := range fn.settings {
		switch o := s.attachment; {
		case o == nil:
		case !makes && o.last == nil && !o.blank && isCreateInfo(function) && strings.Contains(strings.ToLower(function), "pipeline") && !r.sound(o):
			r.use(o, user{}) // it was bound with a value that is not known, which is a state left out
		case !makes || o.blank:
			o.offered = o.offered || makes || o.pending && !isLibrary(function)
		default:
			count, counted := r.sole(fn, attachmentCount, s.owner)
			position := slices.Index(o.array, o) - slices.Index(o.array, fn.find(attachments, s.owner)[0].attachment)
			if fn.hasBound = true; fn.takes(s.owner) && (!counted || count.word != "" || position < int(count.value)) {
				r.use(o, user{name: function})
				if o.offered = false; position == 0 {
					taken = append(taken, pipeline{array: strings.TrimSuffix(o.name, "0")})
				}
				if len(taken) > 0 && uint(position) < spec.MaxRenderTargets {
					taken[len(taken)-1].slots[position] = o.last
				}
			}
		}
	}
	for _, p := range taken {
		if p.slots[0] != nil && p.slots[1] != nil && !slices.Contains(r.made, p) {
			r.made = append(r.made, p)
		}
	}
}

// pipeline is the states of an array of attachments, as one call took them.
type pipeline struct {
	array string
	slots [spec.MaxRenderTargets]*draft.State
}

// whole returns them as one desc.
func (p pipeline) whole() draft.State {
	d := draft.State{Name: p.array + " pipeline", Line: p.slots[0].Line, Independent: true, AlphaToCoverage: p.slots[0].AlphaToCoverage}
	for slot, s := range p.slots {
		if s != nil {
			if d.Unsure = cmp.Or(d.Unsure, s.Fault, s.Unsure); d.Unsure == nil {
				d.Untouched = append(d.Untouched, draft.Target{Slot: slot, State: s.Targets[0].State})
			}
		}
	}
	return d
}

// isUnused reports whether o is an attachment that its function's pipelines do not take as it is now.
func (r *reader) isUnused(o *object) bool {
	return o.typ.api == vulkan && o.local && r.function.hasBound && !o.offered && !o.copied
}
