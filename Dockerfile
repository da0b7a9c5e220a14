# `argmine serve` with the ready models and their encoders, so that it runs with no network.
FROM python:3.11-slim

# To leave out several gigabytes of CUDA, name PyTorch's index of CPU builds here.
ARG PIP_EXTRA_INDEX_URL
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir -c constraints.txt . && useradd --create-home argmine

USER argmine
WORKDIR /home/argmine
RUN python -c "import spacy_argmine as a; texts = ['Shut the old pool.', 'Das Bad muss schließen.']; \
    list(a.load().pipe(texts)); a.relate(zip(texts, texts))"
ENV HF_HUB_OFFLINE=1

EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["argmine", "serve", "--host", "0.0.0.0"]
