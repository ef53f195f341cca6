// Put a sentence into an element, as text, so that no line breaks in the middle of a (row, column).
function setWords(element, text) {
  const pieces = text.split(/(\(\d+, \d+\))/).map((piece, n) => {
    if (n % 2 === 0) return piece;
    return Object.assign(document.createElement("span"), { className: "unbroken", textContent: piece });
  });
  element.replaceChildren(...pieces);
}
