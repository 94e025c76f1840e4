"""PMI Lab's speed and quality beside other packages. docs/performance.md has the commands."""
