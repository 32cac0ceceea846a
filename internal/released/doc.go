// Package released has no code. Its tests hold the promises of the last release, 1fd512d,
// through the public interface alone: the same bits and the same struct fields. The script
// compare checks the rest of that interface with apidiff. For each release, testdata also
// has a generated package and a state file, which must keep working.
//
// Each folder of testdata comes from its release. After a change to the cases,
// record the digests again with
//
//	internal/released/compare -record
package released
