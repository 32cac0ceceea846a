package gen

import "slices"

// KernelNames returns the names of the kernels that [Generate] makes for cfg, and that
// of its merger, in order. It compiles nothing, so it is quick.
func KernelNames(cfg Config) ([]string, error) {
	blends, err := cfg.blends()
	if err != nil {
		return nil, err
	}
	kernels, err := cfg.kernels(blends)
	var names []string
	for _, e := range slices.Concat(kernels...) {
		names = append(names, e.Name)
	}
	if cfg.Merger != "" {
		names = append(names, cfg.Merger)
	}
	slices.Sort(names)
	return names, err
}
