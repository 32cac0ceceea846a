module github.com/blendgen/blendgen

go 1.24.0
