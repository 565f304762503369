// Package needscgo fails to compile without cgo, with an error that says so.
package needscgo
