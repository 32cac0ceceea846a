package reference_test

import (
	"fmt"
	"log"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func ExampleBlender_Row() {
	state, err := spec.ParseState("StraightOver")
	if err != nil {
		log.Fatal(err)
	}
	blue := []byte{0, 0, 255, 255}
	halfRed := []byte{255, 0, 0, 128}
	reference.Blender{State: state, Target: spec.RGBA8, Source: spec.RGBA8}.Row(blue, halfRed, nil, nil)
	fmt.Printf("%d\n", blue)
	// Output: [128 0 127 255]
}

func ExampleEncode() {
	fmt.Println(reference.Encode(spec.RGBA8SRGB, [4]float32{0.5, 2, -1, 0.5}))
	// Output: [188 255 0 128]
}
