// Package quote escapes user input so that its consumer reads it literally.
//
// Call the function for the destination's syntax once, where the value is written
// into an object. If the syntax cannot represent some input, reject that input
// first with the package validate.
package quote
