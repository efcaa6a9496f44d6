const CONTROLS = "a[href], button, summary, input";

/** Safari focuses a pressed link or button only if it has a tabindex, and the keys go on from where the focus is. */
function allowFocus({ target }: MouseEvent): void {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  if (control && !control.hasAttribute("tabindex")) control.setAttribute("tabindex", "0");
}
addEventListener("mousedown", allowFocus, true);
