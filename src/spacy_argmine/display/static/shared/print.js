// Paper has no button for more, so a list that unfolds must be drawn whole while `printing`.

let printing = false;

// `draw` is called just before the page is printed, and again afterwards.
function redrawForPaper(draw) {
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      printing = name === "beforeprint";
      draw();
    });
  }
}
