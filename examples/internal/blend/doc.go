// Package blend is the engine's blend stage. blendgen writes the rest of the package.
package blend

// The merger takes any state. Those listed here get kernels of their own, and a name, such as GlowDesc.
//go:generate go tool blendgen -merger Merger -prefix merger -format rgba8,rgba32f,r32f Opaque=off Premultiplied=premultiplied Straight=StraightOver Glow=SRC_ALPHA,ONE:rgb Cutout=off:rgb Flip=INV_DEST_COLOR,ZERO Text=SRC1_COLOR,INV_SRC1_COLOR:rgb Sum=ONE,ONE Reveal=ZERO,INV_SRC_COLOR Composite=SRC_ALPHA,INV_SRC_ALPHA:rgb
