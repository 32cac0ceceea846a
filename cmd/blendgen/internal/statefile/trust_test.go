package statefile

import (
	"strings"
	"testing"
)

// TestTrust has code that merely might change a desc. Its states are left out, and
// the flag in the message brings them back without a warning.
func TestTrust(t *testing.T) {
	for _, test := range []struct {
		what, text, states string
		line               int
		trust              string
	}{
		{"changed by a call", "void f() { @desc\nTweak(&d);\n@create }", "D 0 " + replace, 2, "Tweak"},
		{"target changed by a call", "@desc\nTweak(@rt);", "D 0 " + replace, 2, "Tweak"},
		{"macro that mentions the desc", "#define IN(x) Set(d, x)\n#define OUT(x) IN(x)\nvoid f() { @desc OUT(1); @create }", "D 0 " + replace, 3, "OUT"},
		{"macro of another file", "void f() { @desc\nSET(SrcBlend, 1); @create }", "D 0 " + replace, 2, "SET"},
		{"field given to an unknown function", "void f() { @desc\nPick(@rt.SrcBlend); @create }", "D 0 " + replace, 2, "Pick"},
		{"field given to an archive", "void f() { @desc\nar & @rt.SrcBlend; }", "D 0 " + replace, 2, "ar"},
		{"member function", "void f() { @desc\nd.Tweak(); @create }", "D 0 " + replace, 2, "Tweak"},
		{"desc given to an archive", "void f() { @desc\nar & d; @create }", "D 0 " + replace, 2, "ar"},
		{"desc given to a builder", "void f() { @desc\nb << @rt; @create }", "D 0 " + replace, 2, "b"},
		{"part given to Create", "void f() { @desc\nCreateGlow(@rt); @create }", "D 0 " + replace, 2, "CreateGlow"},
		{"given to two functions", "void f() { @desc\nFirst(&d); Second(&d); }", "D 0 " + replace, 2, "First"},
		{"filled by a Create function", "void f() { @desc\nCreateAdditive(&d); @create }", "D 0 " + replace, 2, "CreateAdditive"},
		{"filled by a namesake of Direct3D's", "void f() { @desc\nD3D12_CreateBlendState(mode, &d); @create }", "D 0 " + replace, 2, "D3D12_CreateBlendState"},
		{"cast that is not const", "void f() { @desc\nTweak((D3D12_BLEND_DESC*)&d); @create }", "D 0 " + replace, 2, "Tweak"},
		{"cast to a const pointer", "void f() { @desc\nTweak((D3D12_BLEND_DESC* const)&d); @create }", "D 0 " + replace, 2, "Tweak"},
		{"pointer made const", "void f() { @desc auto* p = &d;\nTweak(std::as_const(p)); @create }", "D 0 " + replace, 2, "Tweak"},
		{"const beside the desc itself", "void f() { @desc\nTweak(&d, std::as_const(d)); @create }", "D 0 " + replace, 2, "Tweak"},
		{"changed between two wrappers", "void f() { @desc\nCreatePso(d); Tweak(&d); CreatePso(d); }", "D 0 " + replace, 2, "CreatePso,Tweak"},
		{"returned after a call", "D3D12_BLEND_DESC f() { @desc\nTweak(d); return d; }", "D 0 " + replace, 2, "Tweak"},
		{"filled through void*", "void Set(const D3D12_BLEND_DESC& a, void* b) { Fill(b); } void f() { @desc\nSet(other, &d); @create }", "D 0 " + replace, 2, "Set"},
		{"filled by a function that asserts", "void f() { @desc\nLoadOrAssert(&d); @create }", "D 0 " + replace, 2, "LoadOrAssert"},
		{"field changed by a call", "@desc\nRead(file, &@rt.SrcBlend);", "D 0 " + replace, 2, "Read"},
		{"goto", "void f() { @desc if (a) goto go;\n@rt.SrcBlend = @zero; go: @create }", "D 0 " + zeroed, 2, "go"},
		{"loop macro of another file", "void f() { @desc\nBOOST_FOREACH(x, xs) @rt.SrcBlend = @zero; }", "D 0 " + zeroed, 2, "BOOST_FOREACH"},
		{"if macro of another file", "void f() { @desc\nIF_DEBUG @rt.SrcBlend = @zero; }", "D 0 " + zeroed, 2, "IF_DEBUG"},
		{"reference to a field, of an unknown type", "void f() { @desc\nRef s = @rt.SrcBlend; s = @zero; @create }", "D 0 " + replace, 2, "Ref"},
		{"filled by a Create function, then set", "void f() { @desc\nCreateAdditive(d); @rt.RenderTargetWriteMask = 1; Submit(d); }", "D 0 " + replace + "; D2 0 " + masked + "r", 2, "CreateAdditive"},
		{"filled by a Create function, then copied", "void f() { @desc\nCreateAdditive(d); m_desc = d; }", "D 0 " + replace + "; MDesc 0 " + replace, 2, "CreateAdditive"},
		{"#include in a function", "void f() { @desc\n#include \"more.inl\"\n@create }", "D 0 " + replace, 2, "more.inl"},
		{"#include in a list", "D3D12_BLEND_DESC d = {\n#include \"more.inl\"\n};", "D 0 off:none", 2, "more.inl"},
		{"#include in a value", "@desc @rt.RenderTargetWriteMask = 1\n#include \"more.inl\"\n;", "D 0 " + masked + "r", 2, "more.inl"},
		{"#include in an enum", "enum { A,\n#include \"more.inl\"\nB, C }; @desc @rt.RenderTargetWriteMask = C;", "D 0 " + masked + "g", 2, "more.inl"},
		{"member loaded after clearing", "void f() { ZeroMemory(&m, sizeof m);\nLoad(&m); m.RenderTarget[0].RenderTargetWriteMask = 1; }", "M 0 off:r", 2, "Load"},
		{"owner given to a function", "void f() { s.b = CD3DX12_BLEND_DESC(D3D12_DEFAULT);\nLoad(s); s.b.RenderTarget[0].BlendEnable = 1; }", "B 0 " + replace, 2, "Load"},
		{"owner moved", "void f() { p->b = CD3DX12_BLEND_DESC(D3D12_DEFAULT);\np = p->next; p->b.RenderTarget[0].BlendEnable = 1; }", "B 0 " + replace, 2, "p"},
		{"index stepped", "void f() { m[i] = CD3DX12_BLEND_DESC(D3D12_DEFAULT);\ni++; m[i].RenderTarget[0].BlendEnable = 1; }", "MI 0 " + replace, 2, "i"},
		{"element with a variable index", "void f() { @pair\nTweak(a[i].RenderTarget[0]); CreateBlendState(&a[1]); }", "A0 0 " + plus + "; A1 0 " + plus, 2, "Tweak"},
		{"typedef by decltype", "void f() { @desc using T = decltype(d);\nT e = d; @create }", "D 0 " + replace, 2, "T"},
		{"reference under one #if", "#if A\nusing B = D3D12_BLEND&;\n#else\nusing B = D3D12_BLEND;\n#endif\nvoid f() { @desc B b = @rt.SrcBlend; b = @zero; @create }", "D 0 " + replace, 6, "B"},
		{"const member that a constructor sets", "struct S { const int K = 1; S(); void f() { @desc\n@rt.RenderTargetWriteMask = K; } }; S::S() : K(2) {}", "D 0 " + masked + "r", 1, "K"},
		{"made from a field", "void f() { @desc\nFactor s(@rt.SrcBlend); s = other; @create }", "D 0 " + replace, 2, "Factor"},
		{"cleared, traced and filled", "void f() { D3D12_BLEND_DESC d = {};\nTrace(&d); @rt = {@plus}; @create }", "D 0 " + plus, 2, "Trace"},
		{"two functions in turn", "void f() { @desc\nFirst(d); Pick(@rt.SrcBlend);\n#include <gen\\a b.h>\n@create }", "D 0 " + replace, 2, "First,Pick,a_b.h"},
		{"template", "void f() { @desc\nx = ns::Fill<int>(d); @create }", "D 0 " + replace, 2, "Fill"},
		{"index and owner given to functions", "void f() { s.b[i] = CD3DX12_BLEND_DESC(D3D12_DEFAULT); Log(i); s.n = 1; Build(s); }", "BI 0 off:rgba", 1, "Log,Build"},
		{"field copied after a call", "void f() { CD3DX12_BLEND_DESC e(D3D12_DEFAULT); e.RenderTarget[0].BlendEnable = 1; Pick(e.RenderTarget[0].DestBlend);\n@desc @rt.SrcBlend = e.RenderTarget[0].DestBlend; }", "E 0 " + replace + "; D 0 " + zeroed, 1, "Pick"},
		{"mask combined after a call", "void f() { @desc\nPick(@rt.RenderTargetWriteMask); @rt.RenderTargetWriteMask &= 7; }", "D 0 " + masked + "rgb", 2, "Pick"},
		{"address used after the fields are set", "void f() { D3D11_RENDER_TARGET_BLEND_DESC t; s.p = &t; @fill\nTweak(s.p); Create(&t); }", "T 0 " + plus, 2, "Tweak"},
		{"member of another file's class", "void R::f() { m = CD3DX12_BLEND_DESC(D3D12_DEFAULT);\nthis->Apply(); Base::Init(); other.Fill(this); CreateBlendState(&m); }", "M 0 off:rgba", 2, "Apply,Init,Fill"},
		{"member cleared before a call", "void R::f() { m = {};\nApply(); m.RenderTarget[0].RenderTargetWriteMask = 1; }", "M 0 off:r", 2, "Apply"},
		{"member reached two calls down", "void R::g() { Apply(); } void R::f() { m = CD3DX12_BLEND_DESC(D3D12_DEFAULT);\ng(); CreateBlendState(&m); }", "M 0 off:rgba", 2, "g"},
		{"global", "D3D11_RENDER_TARGET_BLEND_DESC t; void Load(); void f() { @fill\nLoad(); Create(&t); }", "T 0 " + plus, 2, "Load"},
		{"dynamic mask", "void f() { @vk a = {.colorWriteMask = 1};\nlist.push_back(VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT); list.push_back(x); }", "A 0 off:r", 2, "VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT"},
		{"logic op from a variable", "void f() { @vk a = {.colorWriteMask = 1};\ncb.logicOpEnable = on; }", "A 0 off:r", 2, "logicOpEnable"},
		{"logic op of a helper", "void f() { @vk a = {.colorWriteMask = 1}; }\nvoid g(Info& cb) { cb.logicOpEnable = VK_TRUE; }", "A 0 off:r", 2, "logicOpEnable"},
	} {
		t.Run(test.what, func(t *testing.T) {
			text := cppShorthand.Replace(test.text)
			if states, message := readText(t, "s.cpp", text); states != nil || !says(message, test.line, "add -trust "+test.trust+" ") {
				t.Errorf("%s\ngave %q and %q; want no state, line %d and -trust %s", text, rows(states), message, test.line, test.trust)
			}
			states, message := readText(t, "s.cpp", text, strings.Split(test.trust, ",")...)
			if got := strings.Join(rows(states), "; "); got != test.states || message != "" {
				t.Errorf("%s\nwith -trust %s gave %q and %q; want %q", text, test.trust, got, message, test.states)
			}
		})
	}
}

// TestCopyAboveAChange has a copy that is known if it sets the field itself, or comes first.
func TestCopyAboveAChange(t *testing.T) {
	for copied, trust := range map[string][]string{"auto e = d;": {"d"}, "auto e = d; e.RenderTarget[0].SrcBlend = 2;": nil} {
		text := cppShorthand.Replace("@desc void f() { " + copied + " CreateBlendState(&e); } void g() { @rt.SrcBlend = @zero; }")
		states, message := readText(t, "s.cpp", text, trust...)
		if got, want := strings.Join(rows(states), "; "), "E 0 "+replace+"; D 0 "+zeroed; got != want || message != "" {
			t.Errorf("%s\ntrusting %q gave %q and %q; want %q", text, trust, got, message, want)
		}
	}
}

// TestNoTrustNeeded has descs that are known again, or that a call cannot reach.
func TestNoTrustNeeded(t *testing.T) {
	const member = "m = CD3DX12_BLEND_DESC(D3D12_DEFAULT); "
	testSilent(t, []reading{
		{"set after a call", "void f() { D3D11_RENDER_TARGET_BLEND_DESC t; WIPE(t); @fill }", "T 0 " + plus},
		{"set after an #include", "void f() { D3D11_RENDER_TARGET_BLEND_DESC t; @fill\n#include \"x.h\"\n@fill }", "T 0 " + plus},
		{"set after a query", "void f() { D3D11_RENDER_TARGET_BLEND_DESC t = {1}; fread(&t, 1, 32, in); @fill }", "T 0 " + plus},
		{"set before a goto", "void f() { @desc if (a) goto go; Work(); go: @create }", "D 0 " + replace},
		{"member and other objects", "void R::f() { " + member + "log.Add(1); std::puts(s); HR(x); ThrowIfFailed(y); CreateBlendState(&m); }", "M 0 off:rgba"},
		{"member and known functions", "void Free(); struct R { int n() const; void g() {} void f() { " + member + "Free(); n(); g(); h(); CreateBlendState(&m); } void h() {} };", "M 0 off:rgba"},
		{"member used by the last call", "void R::f() { " + member + "Flush(); }", "M 0 off:rgba"},
		{"static global", "static D3D11_RENDER_TARGET_BLEND_DESC t; void f() { @fill Load(); Create(&t); }", "T 0 " + plus},
	})
}

// TestTrustYieldsToTheFile has functions that the file shows to change a desc.
func TestTrustYieldsToTheFile(t *testing.T) {
	for _, text := range []string{
		"void Add(D3D12_BLEND_DESC& x) { x.RenderTarget[0].SrcBlend = @zero; } void f() { @desc\nAdd(d); @create }",
		"void f() { @desc auto Add = [&] { @rt.SrcBlend = @zero; }; @rt.SrcBlend = 2;\nAdd(); @create }",
		"void R::f() { m = CD3DX12_BLEND_DESC(D3D12_DEFAULT);\nAdd(); CreateBlendState(&m); } void R::Add() { m.RenderTarget[0].BlendEnable = x; }",
	} {
		for _, trust := range [][]string{nil, {"Add"}} {
			states, message := readText(t, "s.cpp", cppShorthand.Replace(text), trust...)
			if states != nil || !says(message, 2, `may be changed by "Add"`) || strings.Contains(message, "-trust") {
				t.Errorf("%s\ntrusting %q gave %q and %q, want no state and no advice to trust", text, trust, rows(states), message)
			}
		}
	}
}
