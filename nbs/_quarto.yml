project:
  type: website
  output-dir: _docs
  render: ["index.ipynb", "*/[0-9]*.ipynb"]

website:
  title: essrepro
  search: true
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - index.ipynb
      - { section: Getting started, contents: tutorial/*.ipynb }
      - { section: The data, contents: dataset/*.ipynb }
      - { section: The evidence, contents: evidence/*.ipynb }
      - { section: The methods, contents: methods/*.ipynb }
      - { section: Judging methods, contents: evaluation/*.ipynb }
      - { section: Plots, contents: plots/*.ipynb }
      - { section: Testing the papers, contents: findings/*.ipynb }
      - { section: File formats, contents: files/*.ipynb }
      - { section: Foundations, contents: core/*.ipynb }
      - { section: Interfaces, contents: interface/*.ipynb }

format:
  html:
    theme: cosmo
    toc: true
    html-math-method: mathml  # needs no script from the web
