// Package endtoend tests blendgen from outside the checkout: installed as its
// users install it, and driven by the commands in its manual.
package endtoend
