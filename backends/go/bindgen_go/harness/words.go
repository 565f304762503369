package main

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

func number(word string) int64 { return must(strconv.ParseInt(word, 10, 64)) }

func list(word string) []int64 {
	return each(strings.FieldsFunc(word, func(c rune) bool { return c != '-' && (c < '0' || c > '9') }), number)
}

func bracket(words []string) string { return "[" + strings.Join(words, ",") + "]" }

func unhex(word string) []byte { return must(hex.DecodeString(word[1:])) }

func toHex(content string) string { return fmt.Sprintf("x%x", content) }

func each[T, U any](items []T, convert func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
