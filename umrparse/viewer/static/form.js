"use strict";

const form = document.querySelector("form");
const progress = document.getElementById("status");

form.addEventListener("submit", (event) => {
  // The server would refuse this unread, and so could not give the text back.
  const text = form.elements.text.value.replaceAll("\n", "\r\n");
  const bytes = new Blob([text, ...form.elements.file.files]).size;
  const limit = Number(form.dataset.maxBytes);
  if (bytes > limit) {
    event.preventDefault();
    document.getElementById("error").textContent =
      `The text is larger than ${limit.toLocaleString("en")} bytes: use umrparse parse.`;
  } else {
    progress.textContent = "Parsing…";
  }
});

addEventListener("pageshow", () => (progress.textContent = ""));
