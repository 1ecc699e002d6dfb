// Takes away what Safari 16.0 lacks, by MDN's compatibility tables, so that no page can lean on it.

const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

for (const [owner, names] of [
  [Element.prototype, "checkVisibility computedStyleMap setHTMLUnsafe getHTML moveBefore"],
  [HTMLElement.prototype, "showPopover hidePopover togglePopover"],
  [HTMLDialogElement.prototype, "requestClose"],
  [Document.prototype, "startViewTransition"],
  [URLSearchParams.prototype, "size"],
  [String.prototype, "isWellFormed toWellFormed"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
  [iterators, "map filter find some every flatMap forEach reduce take drop toArray"],
  [Object, "groupBy"],
  [Map, "groupBy"],
  [Array, "fromAsync"],
  [Promise, "withResolvers try"],
  [RegExp, "escape"],
  [URL, "canParse parse"],
  [AbortSignal, "any"],
  [window, "requestIdleCallback CompressionStream DecompressionStream"],
]) {
  for (const name of names.split(" ")) delete owner[name];
}
delete ReadableStream.prototype[Symbol.asyncIterator];
