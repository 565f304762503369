// Package timing reports as c/support.h does.
package timing

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

// Calls returns the program's one argument.
func Calls() int { return Must(strconv.Atoi(os.Args[1])) }

// Report prints the nanoseconds that one call takes, after a tenth as many calls to warm up.
func Report(name string, calls int, call func()) {
	for i := 0; i < calls/10+1; i++ {
		call()
	}
	begin := time.Now()
	for i := 0; i < calls; i++ {
		call()
	}
	fmt.Printf("%s %.1f\n", name, float64(time.Since(begin))/float64(calls))
}

// Must returns value, or ends the program.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}
