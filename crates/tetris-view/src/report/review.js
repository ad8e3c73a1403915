for (const line of document.querySelectorAll(".line")) {
  const boards = [...line.querySelectorAll("figure")];
  const [back, next] = line.querySelectorAll("button");
  let shown = 0;

  const show = (step) => {
    boards[shown].hidden = true;
    shown = step;
    boards[shown].hidden = false;
    back.disabled = shown === 0;
    next.disabled = shown === boards.length - 1;
  };
  back.addEventListener("click", () => show(shown - 1));
  next.addEventListener("click", () => show(shown + 1));
  show(0);
}
