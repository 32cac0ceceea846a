// Package sample holds the generated kernels that package merge runs on samples and their masks.
package sample
