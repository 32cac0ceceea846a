module github.com/blendgen/blendgen

go 1.24.0

require (
	github.com/dave/jennifer v1.7.1
	github.com/google/go-cmp v0.7.0
	github.com/mmcloughlin/avo v0.6.0
	github.com/rogpeppe/go-internal v1.14.1
	golang.org/x/arch v0.24.0
	golang.org/x/image v0.36.0
	golang.org/x/mod v0.33.0
	golang.org/x/sys v0.41.0
	golang.org/x/term v0.40.0
	golang.org/x/text v0.34.0
)
