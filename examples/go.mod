module github.com/blendgen/blendgen/examples

go 1.24.0

require (
	github.com/blendgen/blendgen v0.0.0
	golang.org/x/image v0.36.0
	golang.org/x/sys v0.41.0
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/mmcloughlin/avo v0.6.0 // indirect
	github.com/rogpeppe/go-internal v1.14.1 // indirect
	golang.org/x/term v0.40.0 // indirect
	golang.org/x/text v0.34.0 // indirect
)

replace github.com/blendgen/blendgen => ../

tool github.com/blendgen/blendgen/cmd/blendgen
