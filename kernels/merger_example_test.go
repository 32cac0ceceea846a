package kernels_test

import (
	"fmt"
	"log"

	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
)

// Alpha-to-coverage on a colour target and an object ID target, at 4 samples.
func ExampleMerger() {
	desc := spec.DefaultBlendDesc()
	desc.AlphaToCoverageEnable = true
	const pixels, samples = 3, 4
	merger, err := kernels.NewMerger(desc, []spec.Format{spec.R8, spec.R8Uint}, samples)
	if err != nil {
		log.Fatal(err)
	}

	red, ids := make([]byte, samples*pixels), make([]byte, samples*pixels)
	targets := []kernels.Planes{{Pix: red, Stride: pixels}, {Pix: ids, Stride: pixels}}
	outputs := [][]byte{
		kernels.Bytes([]float32{1, 0, 0, 0.25, 1, 0, 0, 0.75, 1, 0, 0, 1}),
		{7, 7, 7},
	}
	merger.Merge(pixels, targets, outputs, []uint16{0b1111, 0b1111, 0b1010})

	for s := range samples {
		fmt.Printf("sample %d: red %3d, ids %d\n", s, red[s*pixels:][:pixels], ids[s*pixels:][:pixels])
	}
	// Output:
	// sample 0: red [255 255   0], ids [7 7 0]
	// sample 1: red [  0 255 255], ids [0 7 7]
	// sample 2: red [  0 255   0], ids [0 7 0]
	// sample 3: red [  0   0 255], ids [0 0 7]
}
