# Publishes the course on GitHub Pages. docs/site.md has the steps.
name: Publish the course

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the site, from the folder my-course if there is one
        run: |
          if [ -d my-course ]; then set -- --course my-course; fi
          python start.py site my-site "$@"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: my-site
      - id: deploy
        uses: actions/deploy-pages@v4
