package statefile

import (
	"strings"
	"testing"
)

var vulkanShorthand = strings.NewReplacer(
	"@red", "@vk a = {.colorWriteMask = 1}; cb.pAttachments = &a;",
	"@make", "vkCreateGraphicsPipelines(dev, &info);",
)

func vulkanBody(text string) string { return "void f() { " + vulkanShorthand.Replace(text) + " }" }

func TestVulkanSettingsThatChangeNothing(t *testing.T) {
	tests := []reading{
		{"logic op off", "const bool no = false; @red cb.logicOpEnable = no; cb.logicOp = VK_LOGIC_OP_XOR; @make", "A 0 off:r"},
		{"logic op turned off", "@red cb.logicOpEnable = VK_TRUE; cb.logicOpEnable = VK_FALSE; @make", "A 0 off:r"},
		{"logic op that copies", "@red cb.logicOpEnable = VK_TRUE; cb.logicOp = VK_LOGIC_OP_COPY; @make", "A 0 off:r"},
		{"logic op after the last pipeline", "@red @make cb.logicOpEnable = VK_TRUE;", "A 0 off:r"},
		{"equation without blending", "@red VkDynamicState s[] = {VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT, VK_DYNAMIC_STATE_BLEND_CONSTANTS}; @make", "A 0 off:r"},
		{"alpha that is not read", "@red ms.alphaToOneEnable = VK_TRUE; @make", "A 0 off:r"},
		{"never bound", "@vk b = {.colorWriteMask = 2}; @red @make", "A 0 off:r"},
		{"changed after its pipeline", "@red @make a.colorWriteMask = 2; vkDestroyShaderModule(m);", "A 0 off:r"},
		{"changed before another call", "@red @make a.colorWriteMask = 2; Again(info);", "A 0 off:r; A2 0 off:g"},
		{"changed after a layout", "@red vkCreatePipelineLayout(l); a.colorWriteMask = 2; @make", "A 0 off:g"},
		{"past the count", "@vk a[] = {{.colorWriteMask = 1}, {.colorWriteMask = 2}}; cb.attachmentCount = 1; cb.pAttachments = a; @make", "A0 0 off:r"},
		{"in a state that is not taken", "@red @vk b = {.colorWriteMask = 2}; other.pAttachments = &b; info.pColorBlendState = &other; @make", "B 0 off:g"},
	}
	for i := range tests {
		tests[i].text = vulkanBody(tests[i].text)
	}
	testSilent(t, tests)
}

func TestVulkanSettingsOfOnePipeline(t *testing.T) {
	testPartials(t, "s.cpp", []partial{
		{"later pipeline", vulkanBody("@red @make a.colorWriteMask = 2;\ncb.logicOpEnable = 1; cb.logicOp = VK_LOGIC_OP_OR; @make"), "A 0 off:r", 2, "Name=logic.OR:g,"},
		{"earlier pipeline", vulkanBody("@red\ncb.logicOpEnable = 1; @make cb.logicOpEnable = 0; @make"), "A 0 off:r", 2, "Name=logic.OP:r,"},
		{"other create-info", vulkanBody("@red @vk b = {.colorWriteMask = 2};\nInfo x = {.logicOpEnable = 1, .pAttachments = &b}; @make"), "A 0 off:r", 2, `"b" is replaced`},
		{"other function", vulkanBody("@red\nms.alphaToOneEnable = 1; a.colorWriteMask = 8; @make") + vulkanBody("@red @make"), "A2 0 off:r", 2, "alphaToOneEnable"},
		{"turned off in a branch", vulkanBody("@red\ncb.logicOpEnable = 1; if (x) cb.logicOpEnable = 0; @make"), "", 2, "logic op"},
		{"outside functions", "\nVkDynamicState s[] = {VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT};" + vulkanBody("@red @make"), "", 2, "at draw time"},
	})
}

func TestVulkanAlphaToCoverage(t *testing.T) {
	for value, want := range map[string]bool{"VK_TRUE": true, "VK_FALSE": false, "cutout": false} {
		for _, end := range []string{"@make", ""} {
			states, message := readText(t, "s.cpp", cppShorthand.Replace(vulkanBody("@red ms.alphaToCoverageEnable = "+value+";"+end)))
			if len(states) != 1 || states[0].AlphaToCoverage != want || message != "" || (states[0].Unsure != nil) != (value == "cutout") {
				t.Errorf("%s; %s gave %+v and %q", value, end, states, message)
			}
		}
	}
}
