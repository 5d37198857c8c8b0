"""The peer: one Flask route on Uvicorn, and nothing else. Takes its port as an argument."""

import sys

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask, Response, jsonify, request

app = Flask(__name__)


@app.route("/<path:_path>", methods=("GET", "POST"))
def echo(_path: str) -> Response:
    return jsonify(request.get_json(silent=True))


if __name__ == "__main__":
    uvicorn.run(WSGIMiddleware(app), port=int(sys.argv[1]), ws="none", log_level="error")
