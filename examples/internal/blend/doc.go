// Package blend is the engine's blend stage. blendgen writes the rest of the package.
package blend

// The merger takes any state. The busiest are listed, and get kernels of their own and a function such as GlowDesc.
//go:generate go tool blendgen -merger Merger -prefix merger -format rgba8,rgba32f,r32f Opaque=off Premultiplied=premultiplied Glow=SRC_ALPHA,ONE:rgb
