// Sorting and searching for the table of candidates. Cells are only ever read as text.
(() => {
  const box = document.getElementById("candidates");
  const body = box.querySelector("tbody");
  const rows = [...body.rows];
  const headings = [...box.querySelectorAll("th")];
  const search = box.querySelector("input");

  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !words.every((word) => text.includes(word));
    }
  });

  headings.forEach((heading, column) => {
    const text = (row) => row.cells[column].textContent;
    const number = (row) => Number(text(row).replaceAll(",", "").replace("−", "-"));
    const compare = heading.classList.contains("number")
      ? (a, b) => number(a) - number(b)
      : (a, b) => text(a).localeCompare(text(b), undefined, { numeric: true });
    const sort = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      body.append(...[...rows].sort((a, b) => sign * compare(a, b)));
    };
    heading.tabIndex = 0;
    heading.addEventListener("click", sort);
    heading.addEventListener("keydown", (event) => event.key === "Enter" && sort());
  });
})();
