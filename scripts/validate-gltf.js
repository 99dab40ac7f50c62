// Runs Khronos' gltf-validator on each file, prints its errors, and fails if there is any.
const fs = require("fs");
const validator = require("gltf-validator");

async function main(files) {
  let errors = 0;
  for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    for (const issue of issues.messages.filter((message) => message.severity === 0).slice(0, 5)) {
      console.error(`${file}: ${issue.pointer}: ${issue.message}`);
    }
    errors += issues.numErrors;
  }
  console.log(`${files.length} files, ${errors} errors`);
  process.exitCode = errors === 0 && files.length > 0 ? 0 : 1;
}

main(process.argv.slice(2));
