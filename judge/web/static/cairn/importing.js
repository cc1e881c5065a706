// A chosen folder is sent as one zip: a form would lose its paths, and takes only so many files.
import { zipOf } from "./zipping.js";

const form = document.getElementById("import");
const [zips, folder, error, status] = ["zips", "folder", "import-error", "import-status"].map(
  (id) => document.getElementById(id),
);
const isHidden = (file) => file.webkitRelativePath.split("/").includes(".git");

folder.closest(".field").hidden = false;
form.addEventListener("change", () => (error.textContent = ""));
folder.addEventListener("change", () => (zips.value = ""));
zips.addEventListener("change", () => (folder.value = ""));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const inFolder = [...folder.files].filter((file) => !isHidden(file));
  const files = inFolder.length ? inFolder : [...zips.files];
  const { mostBytes, mostFiles } = form.dataset;
  error.textContent = "";
  if (files.length > mostFiles || files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    error.textContent =
      `That is over ${mostBytes / 2 ** 30} GiB or ${mostFiles} files. ` +
      "Zip it, import it in parts, or use cairn import on the server.";
    return;
  }
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    if (inFolder.length) {
      const name = inFolder[0].webkitRelativePath.split("/")[0];
      const zip = await zipOf(inFolder, (done) => {
        status.textContent = `Packing: ${done} of ${inFolder.length} files`;
      });
      const chosen = new DataTransfer();
      chosen.items.add(new File([zip], `${name}.zip`));
      zips.files = chosen.files;
    }
    status.textContent = "Uploading…";
    form.submit();
  } catch (failure) {
    error.textContent = `The folder could not be read: ${failure.message}`;
    button.disabled = false;
  }
});
addEventListener("pageshow", () => (form.querySelector("button").disabled = false));
